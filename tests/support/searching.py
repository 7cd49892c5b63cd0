"""Looking for a text in every table of the database."""

from django.contrib.sessions.models import Session
from django.db import connection


def tables_holding(*texts):
    """Ignores case. Sessions are decoded, as they are stored compressed."""
    contents = {"decoded sessions": [each.get_decoded() for each in Session.objects.all()]}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            contents[table] = cursor.fetchall()
    return {
        table
        for table, rows in contents.items()
        if any(text.lower() in repr(rows).lower() for text in texts)
    }
