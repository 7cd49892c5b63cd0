from django.urls import include, path

urlpatterns = [path("", include("bots.coach.urls"))]
