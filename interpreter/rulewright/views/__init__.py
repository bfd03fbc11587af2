"""What each player sees of a position: as data, as a scene and as narration.

Nothing leaves the engine for a player except through `sight`, which reads the `Observation`.
"""
