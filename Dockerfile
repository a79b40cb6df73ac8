FROM python:3.11.14-slim-bookworm

COPY . /opt/microcycle
RUN pip install --no-cache-dir --constraint /opt/microcycle/requirements.txt "/opt/microcycle[cluster]" \
    && chmod -R a+rX /opt/microcycle \
    && useradd --uid 1000 --user-group --no-create-home microcycle \
    && install --directory --owner microcycle --group microcycle --mode 0775 /airflow /secrets /state

# The group owns the folders, so that Compose can run it under the user id that owns the project.
ENV AIRFLOW_HOME=/airflow HOME=/airflow USER=microcycle PYTHONUNBUFFERED=1
USER 1000:1000
WORKDIR /airflow
ENTRYPOINT ["/opt/microcycle/deploy/node.py"]
CMD ["microcycle", "--help"]
