export class FirstFormat1798156800000 {
  async up() {}
  async down() {}
}
