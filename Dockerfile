FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
ENV NODE_ENV=production PORT=3000
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/examples examples
RUN ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/countersign && install -d -o node -g node -m 700 .countersign
USER node
# The example shop's data and, without DATABASE_URL, the embedded database.
VOLUME /app/.countersign
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# For your own agents, mount their folder under /app, where their imports resolve, and name their config here.
CMD ["countersign", "serve", "--host", "0.0.0.0", "--config", "examples/desk/countersign.config.ts"]
