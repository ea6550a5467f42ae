/**
 * The packing of convolutions into polynomial coefficients, after Huang, Lu, Hong and Ding, "Cheetah" (2022), and the
 * bound on what a reply leaks to a semi-honest client.
 */
package leafveil.protocol.delphi.packing;
