"""The one picture of a scene, for the browser, reports, rulebooks and notebooks."""

from rulewright.scene.svg.picture import svg

__all__ = ["svg"]
