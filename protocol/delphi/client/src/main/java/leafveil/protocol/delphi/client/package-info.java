/**
 * DELPHI's client (Mishra et al. 2020), whose input stays private from a semi-honest server. Start at {@link
 * leafveil.protocol.delphi.client.DelphiClient}.
 */
package leafveil.protocol.delphi.client;
