/** The lessons' pictures as plain data, which the window renders and tests read. */
package leafveil.classroom.drawing;
