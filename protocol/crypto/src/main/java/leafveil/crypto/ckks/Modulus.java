package leafveil.crypto.ckks;

import leafveil.crypto.rlwe.Ntt;
import leafveil.crypto.rlwe.Prime;

/** One prime of a {@link Chain}, with its transforms for the whole ring and for the subring that holds the slots. */
record Modulus(Prime prime, Ntt whole, Ntt sparse) {}
