/** Both parties in one process, with no socket. */
package leafveil.classroom.session;
