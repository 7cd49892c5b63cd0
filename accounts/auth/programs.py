"""Program accounts: players that a signed-up player owns, and that are known by a token."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.auth.tokens import issue_token
from accounts.lib.refusals import Refusal
from accounts.models import Player, Sanction, Token
from accounts.players.deletion import delete_player
from accounts.players.locks import locked_player
from accounts.players.players import announce_change
from accounts.players.restrictions import check_may_rename
from accounts.players.sanctions import throw_out
from accounts.text.names import clean_name

MOST_PROGRAMS = 5


def make_program(*, owner: Player, name: str) -> str:
    """Gives its token, which is never known again."""
    name = clean_name(name)
    with locked_player(owner):
        check_may_rename(owner)
        _check_none_is_sanctioned(owner)
        names = [program.name.casefold() for program in owner.programs.all()]
        if name.casefold() in names:
            raise Refusal("name_taken", _("You already have a program with that name."), 409)
        if len(names) >= MOST_PROGRAMS:
            message = _("You have as many programs as one player can (%(most)d). Delete one first.")
            raise Refusal("too_many_programs", message % {"most": MOST_PROGRAMS}, 409)
        program = Player.objects.create(name=name, is_program=True, owner=owner)
        return issue_token(program, Token.Purpose.PROGRAM)


def renew_token(*, owner: Player, program_id: int) -> str:
    """Any earlier token stops working. The program keeps its seats."""
    with _locked_program(owner, program_id) as program:
        program.tokens.all().delete()
        announce_change(program)
        return issue_token(program, Token.Purpose.PROGRAM)


@transaction.atomic
def revoke_token(*, owner: Player, program_id: int) -> None:
    """The program leaves its tables, and keeps its record. Even a banned owner may do this."""
    program = own_program(owner, program_id)
    throw_out(program)  # First, as it locks the program.
    program.tokens.all().delete()


def delete_program(*, owner: Player, program_id: int) -> None:
    with _locked_program(owner, program_id) as program:
        _check_none_is_sanctioned(owner)
        delete_player(program)


def own_program(owner: Player, program_id: int) -> Player:
    if program := owner.programs.filter(pk=program_id).first():
        return program
    raise Refusal("program_unknown", _("You have no such program. It may have been deleted."), 404)


@contextmanager
def _locked_program(owner: Player, program_id: int) -> Iterator[Player]:
    with locked_player(owner, own_program(owner, program_id)):
        yield own_program(owner, program_id)  # Again, as it may have gone before the lock came.


def _check_none_is_sanctioned(owner: Player) -> None:
    """Replacing a program is no way out of its sanction."""
    if Sanction.objects.in_force().filter(player__owner=owner).exists():
        message = _("While one of your programs is under a sanction, you cannot add or delete any.")
        raise Refusal("program_sanctioned", message, 403)
