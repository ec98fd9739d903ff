# For grading Python on macOS or Windows, where it can be confined only inside Linux. See docs/sandbox.md.
FROM node:22-bookworm-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/python \
    && /opt/python/bin/pip install --no-cache-dir numpy scipy pandas scikit-learn matplotlib seaborn
ENV PATH=/opt/python/bin:$PATH

WORKDIR /opt/labgrade
COPY . .
# The user below cannot write here, so Python would compile the host at every start.
RUN npm ci && python3 -m compileall -q harness/sandbox/python/host

USER node
WORKDIR /course
ENTRYPOINT ["node", "/opt/labgrade/dist/labgrade.js"]
