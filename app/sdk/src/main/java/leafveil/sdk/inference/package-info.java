/** Connects to a server, picks a model and runs private inference. */
package leafveil.sdk.inference;
