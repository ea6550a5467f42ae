/** What goes wrong outside the protocol's assumptions. */
package leafveil.classroom.attacks;
