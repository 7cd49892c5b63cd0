from django.urls import path
from django.views.generic import RedirectView

from rooms.chat import views as reporting
from rooms.meeting import views as overview
from rooms.programs import views as programs
from rooms.standing import views as about
from rooms.views import api, carry, home, pace, room

urlpatterns = [
    path("", home.home, name="home"),
    path("play/bots", home.play_bots, name="play-bots"),
    path("play/pace", pace.remember_pace, name="remember-pace"),
    path("rooms/new", home.create_room, name="create-room"),
    path("join", home.join_by_code, name="join-by-code"),
    path("name", home.rename, name="rename"),
    path("quick", home.quick_match, name="quick-match"),
    path("tables", overview.open_tables, name="open-tables"),
    path("r/<code>", room.room, name="room"),
    path("r/<code>/", RedirectView.as_view(pattern_name="room")),
    path("r/<code>/join", room.join, name="room-join"),
    path("r/<code>/watch", room.watch, name="room-watch"),
    path("r/<code>/leave", room.leave, name="room-leave"),
    path("r/<code>/qr.svg", room.qr_code, name="room-qr"),
    path("r/<code>/report", reporting.report_name, name="room-report"),
    path("r/<code>/about", about.about, name="room-about"),
    path("r/<code>/about/settings", about.save_settings, name="room-settings"),
    path("r/<code>/about/season", about.restart_season, name="room-season"),
    path("r/<code>/about/host", about.pass_on, name="room-pass-on"),
    path("r/<code>/about/remove", about.remove, name="room-remove"),
    path("r/<code>/about/link", about.replace_link, name="room-relink"),
    path("r/<code>/about/close", about.close, name="room-close"),
    path("r/<code>/about/withdraw", about.withdraw, name="room-withdraw"),
    path("carry/<token>", carry.carry, name="carry"),
    path("api/lobby", overview.lobby, name="api-lobby"),
    path("api/rooms", api.rooms, name="api-rooms"),
    path("api/rooms/<code>/join", api.join, name="api-room-join"),
    path("api/rooms/<code>/watch", api.watch, name="api-room-watch"),
    path("api/rooms/<code>/carry", api.carry, name="api-room-carry"),
    path("api/rooms/<code>/bids", api.bids, name="api-room-bids"),
    path("api/rooms/<code>/odds", api.odds, name="api-room-odds"),
    path("api/rooms/<code>/rounds", programs.rounds, name="api-room-rounds"),
    path("api/rooms/<code>/programs", programs.seat, name="api-room-programs"),
    path("api/programs", programs.offered, name="api-programs"),
    path("api/rooms/<code>/standings", api.standings, name="api-room-standings"),
    path("api/schema/frames-in.json", api.schema, {"direction": "in"}, name="api-frames"),
    path("api/schema/frames-out.json", api.schema, {"direction": "out"}, name="api-frames"),
]
