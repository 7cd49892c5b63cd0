"""The admin's form for a user, which takes every username that signing up does."""

from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import User

from accounts.text.usernames import check_characters


class UserForm(UserChangeForm[User]):
    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        check_characters(username)
        return username

    def _get_validation_exclusions(self) -> set[str]:
        """The model's own rule has no combining marks."""
        return {*super()._get_validation_exclusions(), "username"}  # type: ignore[misc]

    def validate_unique(self) -> None:
        others = User.objects.exclude(pk=self.instance.pk)
        if others.filter(username__iexact=self.instance.username).exists():
            self.add_error("username", self.instance.unique_error_message(User, ["username"]))
