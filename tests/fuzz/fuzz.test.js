import { testFirstRounds } from "./first-rounds.js";

testFirstRounds(true, 80);
