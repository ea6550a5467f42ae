/**
 * A polynomial transformer encoder under CKKS alone, after Zampedroni's thesis, with the diagonal packing of Halevi and
 * Shoup, "Algorithms in HElib" (2014). It is secure against a semi-honest adversary only. Read {@code CkksClient}
 * beside {@code CkksServer}, with {@code docs/encoder.md}.
 */
package leafveil.protocol.ckks;
