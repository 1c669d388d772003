import { testFirstRounds } from "../fuzz/first-rounds.js";

testFirstRounds(false, 10);
