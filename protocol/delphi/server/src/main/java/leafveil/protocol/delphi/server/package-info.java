/**
 * DELPHI's server (Mishra et al. 2020). On garbled circuits its weights stay private from a malicious client, by a check
 * after Chandran et al.'s SIMC (2022) that {@code docs/security.md} argues. Start at {@link
 * leafveil.protocol.delphi.server.DelphiServer}.
 */
package leafveil.protocol.delphi.server;
