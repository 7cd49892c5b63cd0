"""The network behind `hard`. Play and training share this code, which needs only numpy."""
