/**
 * The packing of convolutions into polynomial coefficients, after Huang, Lu, Hong and Ding, "Cheetah" (2022).
 */
package leafveil.protocol.delphi.packing;
