"""Reporting a table's name, which anyone who is shown it may do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.auth.identity import acting_player
from accounts.lib.refusals import Refusal
from accounts.web.middleware import with_refusal_status
from rooms.core.actions import naming
from rooms.core.store.changes import read_table
from rooms.core.web.access import requested_code


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_name(request: HttpRequest, code: str) -> HttpResponse:
    room = read_table(requested_code(request, code)).room
    naming.check_has_name(room)
    context = {"room": room, "reason": request.POST.get("reason", "")}
    if request.method != "POST":
        return render(request, "rooms/report_name.html", context)
    try:
        naming.report_name(room, acting_player(request), request.POST.get("reason", ""))
    except Refusal as refusal:
        page = render(request, "rooms/report_name.html", context | {"refusal": refusal})
        return with_refusal_status(page, refusal)
    messages.success(request, _("Reported. A moderator will look at that name."))
    return redirect("home")
