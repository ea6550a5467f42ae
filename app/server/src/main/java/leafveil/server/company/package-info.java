/** What a company's server has beyond the embedded one: a data folder, accounts and tickets in SQL, logs and metrics. */
package leafveil.server.company;
