// The two ways in which a request fails. Each message is a sentence for the user.

/** The request is wrong, and would be again. */
export class Refusal extends Error {}

/** Ettu is out of reach or busy. The same request may succeed later. */
export class Unreachable extends Error {}
