export { DeliveryService } from './delivery.service.js';
export { outboxFor } from './outbox.js';
