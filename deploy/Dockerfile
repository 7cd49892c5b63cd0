# Build from the top of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system --uid 10001 bspoker \
    && install -d -o bspoker -m 700 /data

USER bspoker
ENV BSPOKER_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["bspoker"]
CMD ["serve", "--host", "0.0.0.0"]
