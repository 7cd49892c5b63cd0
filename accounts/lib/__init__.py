"""Plumbing for every app: refusals, rate limits and compiled queries."""
