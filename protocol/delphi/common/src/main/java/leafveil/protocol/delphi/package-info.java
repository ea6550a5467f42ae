/**
 * DELPHI, after Mishra, Lehmkuhl, Srinivasan, Zheng and Popa, "Delphi: A Cryptographic Inference Service for Neural
 * Networks" (2020). The server is semi-honest. On garbled circuits the client may be malicious, and under GMW it is
 * semi-honest too. This package holds what both parties know. Read {@code DelphiClient} beside {@code DelphiServer}, with
 * {@code docs/protocol.md}.
 */
package leafveil.protocol.delphi;
