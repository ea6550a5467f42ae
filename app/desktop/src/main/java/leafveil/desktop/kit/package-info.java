/** The parts that every page is made of. They know nothing of leaves. */
package leafveil.desktop.kit;
