/** The lessons on paper. */
package leafveil.classroom.handout;
