display_information:
  name: Countersign
features:
  bot_user:
    display_name: Countersign
oauth_config:
  scopes:
    bot:
      - chat:write # to post a card, update it, and answer one person privately
      - users:read # to look up who clicked
      - users:read.email # to match them to a staff account
settings:
  interactivity:
    is_enabled: true
    request_url: https://desk.example/v1/notify/slack
