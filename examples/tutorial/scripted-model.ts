// In the tutorial, `countersign init` has written this file.
export * from '../starter/scripted-model.js';
