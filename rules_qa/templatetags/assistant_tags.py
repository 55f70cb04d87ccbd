from django import template

register = template.Library()


@register.simple_tag
def assistant(game, compact=False):
    return ""
