/** The families of networks, and the architecture file that describes a member of one. */
package leafveil.models.families;
