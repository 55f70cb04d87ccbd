from django import template

register = template.Library()


@register.simple_tag
def play_button(game):
    return ""
