/**
 * Experiments for a class. Each runs both parties of the production code in this process, and takes a model, never an
 * address. That is why a view of both sides' secrets can exist here, and with no other server.
 */
package leafveil.classroom;
