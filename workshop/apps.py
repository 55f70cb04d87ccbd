"""Registers the workshop, and its admin site in place of Django's."""

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class WorkshopConfig(AppConfig):
    name = "workshop"
    default = True


class WorkshopAdminConfig(admin_apps.AdminConfig):
    default = False
