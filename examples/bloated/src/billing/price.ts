export function boxPrice(cents: number, discount: number): number {
  return Math.round(cents * (1 - discount));
}
