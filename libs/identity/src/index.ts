export { AccountService } from './account.service.js';
export type { Admission } from './authenticator.js';
export { KeyService } from './key.service.js';
export { Oidc } from './oidc.js';
export { OwnAuthenticator } from './own-authenticator.js';
export { type SignedIn, SignInService } from './sign-in.service.js';
export { Tokens } from './tokens/tokens.js';
export { accountVoters } from './voters.js';
