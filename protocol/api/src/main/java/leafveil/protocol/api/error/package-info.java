/** Why a server gave no answer. */
package leafveil.protocol.api.error;
