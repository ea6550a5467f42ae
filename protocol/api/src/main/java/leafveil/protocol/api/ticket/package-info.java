/**
 * A ticket is one finished offline phase. Using one twice would show the server the difference of two photos, and the
 * client the garbling key, so each party destroys its half before its first online byte.
 */
package leafveil.protocol.api.ticket;
