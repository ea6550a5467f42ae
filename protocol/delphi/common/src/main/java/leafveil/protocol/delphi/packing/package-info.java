/**
 * The packing of convolutions into polynomial coefficients, after Huang, Lu, Hong and Ding, "Cheetah" (2022), and the
 * bound on their noise.
 */
package leafveil.protocol.delphi.packing;
