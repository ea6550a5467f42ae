/**
 * DELPHI, after Mishra, Lehmkuhl, Srinivasan, Zheng and Popa, "Delphi: A Cryptographic Inference Service for Neural
 * Networks" (2020). It is secure against a semi-honest adversary only. This package holds what both parties know. Read
 * {@code DelphiClient} beside {@code DelphiServer}, with {@code docs/protocol.md}.
 */
package leafveil.protocol.delphi;
