// #region teams
import { createTeamsAdapter } from '@chat-adapter/teams';
import { defineConfig } from 'countersign';
// #endregion
import desk from '../starter/countersign.config.js';

// #region teams
// It reads TEAMS_APP_ID, TEAMS_APP_PASSWORD and TEAMS_APP_TENANT_ID.
const teams = createTeamsAdapter({ appType: 'SingleTenant' });
const channel = teams.encodeThreadId({
  conversationId: '19:your-channel@thread.tacv2',
  serviceUrl: 'https://smba.trafficmanager.net/teams/',
});

export default defineConfig({
  ...desk,
  publicUrl: 'https://desk.example',
  notify: { chat: [{ adapter: teams, channel }] },
});
// #endregion
