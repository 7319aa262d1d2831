from tracker.grid.chunks import squares_in
from tracker.grid.sight import region_seen


def seen_by(ground, *viewers, feet=10_000):
    regions = [region_seen(ground, viewer, feet) for viewer in viewers]
    return {square for region in regions for each in region.items() for square in squares_in(*each)}
