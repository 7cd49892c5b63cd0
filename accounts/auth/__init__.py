"""Recognising a player: sessions, tokens and signing in."""
