# Untested: this image has not been built or run. See docs/hosting.md.
FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock /src \
    && rm -r /src \
    && useradd --create-home meeple \
    && install --directory --owner meeple /data

USER meeple
ENV MEEPLERULES_HOME=/data/site MEEPLERULES_MODELS=/data/models PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["meeplerules", "serve", "--host", "0.0.0.0"]
