"""The tag that puts the rules assistant on a page."""

from django import template

from catalog.models import Game
from rules_qa.views.panel import Panel

register = template.Library()


@register.inclusion_tag("rules_qa/components/assistant.html", takes_context=True)
def assistant(context: template.Context, game: Game, compact: bool = False) -> dict[str, object]:
    """It brings its own stylesheet and script, and must not stand inside a form."""
    return {"panel": Panel(context["request"], game, compact), "game": game}
