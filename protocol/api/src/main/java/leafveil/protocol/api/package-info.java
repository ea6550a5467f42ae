/**
 * What a private inference protocol must do: {@link leafveil.protocol.api.ClientProtocol} and {@link
 * leafveil.protocol.api.ServerProtocol}. DELPHI and CKKS implement both.
 */
package leafveil.protocol.api;
