import { boxPrice } from "./billing/price.js";

console.log(boxPrice(2400, 0.1));
