/**
 * Oblivious transfer. Base OTs follow Chou and Orlandi, "The Simplest Protocol for Oblivious Transfer" (2015); the
 * extension Roy, "SoftSpokenOT" (2022); and silent OT Yang, Weng, Lan, Zhang and Wang, "Ferret" (2020), with the trees of
 * Guo et al., "Half-Tree" (2023). With its {@link leafveil.crypto.ot.ConsistencyCheck}, the extension withstands a
 * malicious receiver. All else is secure against a semi-honest adversary only.
 */
package leafveil.crypto.ot;
