"""The words of random names, such as "Bold Otter". Those not in English are model-made.

A language's animals all have one gender, and its moods agree with that, so any pair is grammatical.
Animals that are insults in a language are left out of it.
"""

from typing import NamedTuple


class NameWords(NamedTuple):
    pattern: str
    moods: str
    animals: str

    def names(self) -> list[str]:
        return [
            self.pattern.format(mood=mood, animal=animal)
            for mood in self.moods.split()
            for animal in self.animals.split()
        ]


BY_LANGUAGE = {
    "en": NameWords(
        "{mood} {animal}",
        "Bold Brave Breezy Bright Calm Cheery Clever Cosy Crafty Daring Eager Fancy Gentle Happy "
        "Jolly Keen Lively Lucky Mellow Merry Nimble Plucky Quick Quiet Sly Snappy Sunny Witty",
        "Badger Bison Crane Dingo Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lemur Llama "
        "Lynx Magpie Marten Moose Newt Otter Owl Panda Puffin Quokka Raven Robin Seal Tapir Wren",
    ),
    "de": NameWords(
        "{mood} {animal}",
        "Cleverer Fixer Flinker Flotter Froher Heiterer Kecker Kluger Kühner Leiser Munterer "
        "Mutiger Pfiffiger Ruhiger Sanfter Schlauer Stiller Tapferer Wacher Witziger",
        "Adler Biber Bison Dachs Delfin Elch Falke Fink Fuchs Gecko Hase Igel Koala Kranich Luchs "
        "Otter Panda Pinguin Rabe Tapir",
    ),
    "es": NameWords(
        "{animal} {mood}",
        "Ágil Alegre Amable Astuto Atento Audaz Curioso Elegante Feliz Genial Ingenioso Intrépido "
        "Jovial Noble Risueño Sabio Sagaz Sereno Valiente Veloz",
        "Alce Bisonte Búho Castor Colibrí Cóndor Delfín Erizo Halcón Jaguar Koala Lémur León Lince "
        "Lobo Panda Pingüino Puma Tigre Tucán",
    ),
    "fr": NameWords(
        "{animal} {mood}",
        "Agile Astucieux Audacieux Calme Curieux Discret Espiègle Futé Habile Hardi Jovial Joyeux "
        "Malin Paisible Rapide Rusé Sage Serein Vaillant Vif",
        "Aigle Bison Castor Colibri Dauphin Écureuil Faucon Furet Gecko Hérisson Héron Hibou Koala "
        "Lama Lièvre Loup Lynx Panda Renard Toucan",
    ),
    "pl": NameWords(
        "{mood} {animal}",
        "Bystry Chytry Cichy Czujny Dzielny Figlarny Hojny Mądry Miły Odważny Pogodny Radosny "
        "Spokojny Sprytny Szybki Śmiały Wesoły Zręczny Zwinny Żwawy",
        "Borsuk Bóbr Delfin Gekon Gepard Jeż Kruk Lemur Lis Orzeł Pingwin Puchacz Ryś Sokół Tukan "
        "Tygrys Wilk Zając Żubr Żuraw",
    ),
    "pt-br": NameWords(
        "{animal} {mood}",
        "Ágil Astuto Atento Audaz Calmo Curioso Elegante Esperto Feliz Genial Gentil Ligeiro Nobre "
        "Ousado Risonho Sábio Sereno Sortudo Valente Veloz",
        "Bisão Canário Castor Coala Coelho Esquilo Falcão Golfinho Guepardo Leão Lêmure Lince Lobo "
        "Ouriço Panda Pinguim Quati Sabiá Tatu Tigre",
    ),
    "ar": NameWords(
        "{animal} {mood}",
        "أنيق بارع باسم بشوش جريء حكيم ذكي رشيق سريع سعيد شجاع صبور فطن كريم لطيف ماهر مرح نبيل "
        "نشيط هادئ",
        "أسد باز بلبل حصان دلفين ذئب سنجاب شاهين شبل صقر ظبي عصفور عندليب غزال فهد كروان نسر نمر "
        "نورس هدهد",
    ),
    "zh-hans": NameWords(
        "{mood}的{animal}",
        "勇敢 机智 快乐 冷静 聪明 幸运 淡定 活泼 温柔 敏捷 大胆 开朗 从容 好奇 悠闲 安静 机灵 "
        "潇洒 沉稳 幽默",
        "熊猫 海豚 水獭 考拉 松鼠 企鹅 猎豹 白鹤 喜鹊 海豹 刺猬 浣熊 雪豹 山雀 猎鹰 羚羊 鲸鱼 "
        "海鸥 河狸 小鹿",
    ),
}
