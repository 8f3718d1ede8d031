export { DeliveryService } from './delivery.service.js';
export { Notifier } from './notifier.js';
export { type ChannelTrial, tryChannels } from './try-channels.js';
