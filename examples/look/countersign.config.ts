import { Agent } from '@openai/agents';
import { defineConfig } from 'countersign';

export default defineConfig({
  agent: new Agent({ name: 'front_desk', instructions: 'Help the customers of a furniture shop.' }),
  site: {
    title: { en: 'Furniture help', de: 'Möbel-Hilfe' },
    logo: 'https://shop.example/logo.svg',
    colours: { brand: '#0b6e4f', darkBrand: '#5fd3a7' },
    font: { family: 'Shop Sans', url: 'https://shop.example/shop-sans.woff2' },
    greeting: { en: 'Hello! What can we do for you?', de: 'Hallo! Was können wir für Sie tun?' },
    openers: [{ en: 'Where is my order?', de: 'Wo ist meine Bestellung?' }],
    names: {
      agents: { front_desk: { en: 'Shop assistant', de: 'Shop-Assistent' } },
      tools: { lookup_order: { en: 'Your order', de: 'Ihre Bestellung' } },
      fields: { total: { en: 'Total', de: 'Summe' } },
    },
    languages: ['en', 'de', 'nl'],
    messages: {
      en: { 'chat.handoff': 'You are now talking to {to}' },
      nl: { 'composer.label': 'Schrijf een bericht', 'composer.send': 'Versturen' },
    },
  },
});
