from importlib import import_module

for folder in ("core", "chat", "meeting", "programs", "standing"):
    import_module(f"rooms.{folder}.models")
