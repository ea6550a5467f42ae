/** The SDK's typed results and failures in English. */
package leafveil.common.wording;
