from django import forms
from django.utils.translation import gettext_lazy as _


class NameForm(forms.Form):
    """Only carries the text: `clean_name` judges it, on the same terms for pages and programs."""

    name = forms.CharField(label=_("Your name"), required=False, strip=False)
