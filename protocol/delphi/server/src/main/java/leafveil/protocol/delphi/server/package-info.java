/**
 * DELPHI's server (Mishra et al. 2020), whose weights stay private from a semi-honest client. Start at {@link
 * leafveil.protocol.delphi.server.DelphiServer}.
 */
package leafveil.protocol.delphi.server;
